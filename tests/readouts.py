def as_number(text):
    """A readout's value; a percentage comes back as a share."""
    value = float(text.replace("−", "-").replace(",", "").rstrip("%"))
    return value / 100 if text.endswith("%") else value
