"""The game server: a JSON API, an event stream and the pages built on them."""
