"""Every route of the server, found from the application itself."""

from fastapi.routing import iter_route_contexts


def routes_of(app):
    """As "METHOD /path/{name}"."""
    found = iter_route_contexts(app.routes)
    return {f"{method} {route.path}" for route in found for method in route.methods or ()}
