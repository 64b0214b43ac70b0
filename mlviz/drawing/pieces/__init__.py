"""Ready-made panels and marks that several subjects share."""
