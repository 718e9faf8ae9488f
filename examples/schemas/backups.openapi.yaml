openapi: 3.0.3
info: { title: Backups, version: "1" }
paths:
  /hosts:
    get:
      operationId: listHosts
      responses:
        "200":
          description: A page of hosts.
          content:
            application/json:
              schema:
                type: object
                required: [hosts]
                properties:
                  hosts: { type: array, items: { $ref: "#/components/schemas/host-v2" } }
                  next: { type: string, nullable: true }
components:
  schemas:
    host-v2:
      description: A machine that is backed up.
      type: object
      required: [address, directories, target]
      properties:
        address: { type: string, format: ipv4 }
        directories: { type: array, items: { $ref: "#/components/schemas/Path" } }
        keep_days: { type: integer, minimum: 1, maximum: 3650, default: 30 }
        target: { $ref: "#/components/schemas/Target" }
    Path:
      description: An absolute path.
      type: string
      pattern: ^/
    Target:
      oneOf: [$ref: "#/components/schemas/Disk", $ref: "#/components/schemas/Bucket"]
      discriminator:
        propertyName: kind
        mapping: { disk: "#/components/schemas/Disk", bucket: "#/components/schemas/Bucket" }
    Disk:
      type: object
      required: [kind, mount]
      properties: { kind: { type: string }, mount: { $ref: "#/components/schemas/Path" } }
    Bucket:
      type: object
      required: [kind, name]
      properties: { kind: { type: string }, name: { type: string } }
    Invoice:
      type: object
      properties: { cents: { type: integer } }
