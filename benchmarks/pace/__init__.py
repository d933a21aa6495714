"""How many days a round takes, when everyone visits once a day and uses the real pages."""
