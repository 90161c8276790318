"""An event: many tables, a tournament, and pages for the organiser and the crowd."""
