# Copy this to ~/.config/memx/config.yaml, or name it with --config. The keys are the long flags.

# For every verb that has the option.
tenant: acme
roles: [user, person, document]

# For this verb alone.
extract:
  kinds: [memory, relation]
  min-importance: medium
  context: 40
