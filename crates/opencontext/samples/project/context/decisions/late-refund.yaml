title: A late refund
decision: Refuse it, since 30 days have passed.
references: [policies.refunds]
bundle:
  digest: sha256:a7f89fdacef7b6197392ac0dad0da4b10c70db9ef61d806583d1afaf497f63f8
