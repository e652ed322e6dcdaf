drop: '^--stop-on-failure$'
