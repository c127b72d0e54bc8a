"""One module a use case: joins the stages, owns paths and caches."""
