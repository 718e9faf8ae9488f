title: The workshop's account
content:
  plan: trade
  card: 4111 1111 1111 1111
