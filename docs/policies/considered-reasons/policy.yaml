version: 1
block: [proven_miss]
accept:
  agent: [proven_miss]
  expire_days: 180
