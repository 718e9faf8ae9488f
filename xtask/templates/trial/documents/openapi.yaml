# The extensions of OpenAPI 3.0. The trial decodes each example, valid or not.
openapi: 3.0.3
info: {title: Shop, version: "1"}
paths:
  /pets/{id}:
    get:
      operationId: get-pet
      responses:
        "200":
          description: One pet.
          content:
            application/json:
              schema:
                type: object
                required: [pet, owner]
                properties:
                  pet: {$ref: "#/components/schemas/Pet"}
                  owner: {nullable: true, allOf: [{$ref: "#/components/schemas/Owner"}]}
                  toy: {nullable: true, oneOf: [{type: string}, {$ref: "#/components/schemas/Toy"}]}
              examples:
                cat: {value: {pet: {kind: cat, lives: 9.0}, owner: null, toy: null}}
                puppy: {value: {pet: {kind: puppy, tricks: [sit]}, owner: {id: 1}, toy: {shape: Ball, size: 1}}}
                rope: {value: {pet: {kind: dog}, owner: {password: a}, toy: {shape: Rope, size: 0.5}}}
                unmapped: {value: {pet: {kind: Dog}, owner: null}}
                too-small: {value: {pet: {kind: dog}, owner: null, toy: {shape: Rope, size: 0}}}
components:
  schemas:
    Owner:
      type: object
      required: [id, password]
      properties:
        id: {type: integer, readOnly: true}
        password: {type: string, writeOnly: true}
        title: {type: string, nullable: true, enum: [Dr, null], example: null}
    Animal: {type: object, properties: {kind: {type: string}}}
    Cat: {allOf: [{$ref: "#/components/schemas/Animal"}, {properties: {lives: {type: integer, maximum: 9}}}]}
    Dog: {allOf: [{$ref: "#/components/schemas/Animal"}, {properties: {tricks: {type: array, items: {type: string}}}}]}
    Pet:
      oneOf: [{$ref: "#/components/schemas/Cat"}, {$ref: "#/components/schemas/Dog"}]
      discriminator: {propertyName: kind, mapping: {cat: Cat, dog: Dog, puppy: "#/components/schemas/Dog"}}
    Toy:
      type: object
      required: [shape]
      properties: {shape: {type: string}, size: {type: number, minimum: 0, exclusiveMinimum: true}}
      oneOf: [{$ref: "#/components/schemas/Ball"}, {$ref: "#/components/schemas/Rope"}]
      discriminator: {propertyName: shape}
    Ball: {allOf: [{$ref: "#/components/schemas/Toy"}, {required: [size]}]}
    Rope: {allOf: [{$ref: "#/components/schemas/Toy"}]}
