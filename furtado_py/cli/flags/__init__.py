"""The flags of each command. Nothing here imports pandas, so that ``--help`` is quick."""
