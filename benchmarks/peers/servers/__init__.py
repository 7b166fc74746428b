"""The servers that Viva is compared with. Each runs in its own environment, and none judges or stores anything."""
