"""The referee's page. The browser keeps the position and sends it with every click."""

from citow.web.pages.referee.routes import router

__all__ = ["router"]
