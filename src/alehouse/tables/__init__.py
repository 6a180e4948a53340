"""Live tables: a pure model, its storage, and `service.Tables`, which joins the two."""
