"""The hub's web site: the organiser's page, and read-only ones for the crowd."""
