opencontext: "1.0"
id: shop

context:
  mission: ./context/mission.md

collections:
  policies:
    source: ./context/policies/**
    layer: L3
  decisions: ./context/decisions/**
  customers: ./context/customers/**

roles:
  support:
    include: [mission, policies.*, customers.*]
    redact:
      - path: card
        mode: mask
  finance:
    inherits: [support]
    include: [decisions.*]
    max_classification: confidential

agents:
  helpdesk:
    roles: [support]

defaults:
  owner: support
