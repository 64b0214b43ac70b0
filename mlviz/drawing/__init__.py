"""What scenes are made of, and the player that shows them. It knows nothing of any lesson."""
