"""The rinkside service: rules, matches, the panel and the web pages."""
