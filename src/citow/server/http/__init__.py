"""The JSON API, the event stream, and the checks around every request."""
