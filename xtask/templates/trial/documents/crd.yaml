# The extensions of Kubernetes. The trial decodes each example, valid or not.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: example.com
  names: {kind: Widget}
  versions:
    - name: v1
      schema:
        openAPIV3Schema:
          type: object
          examples:
            - {apiVersion: example.com/v1, kind: Widget, port: 80, mode: WARN, word: abc, tags: [a, b]}
            - {port: 100m, template: {apiVersion: v1, kind: Pod, spec: {}}}
            - {port: null}
            - {kind: Gadget}
            - {word: "a:"}
            - {mode: warned}
            - {tags: [a, a]}
            - {template: {kind: Pod}}
          properties:
            port: {x-kubernetes-int-or-string: true, nullable: true, pattern: "^[0-9]+m?$"}
            mode: {type: string, pattern: "^(?i)(abort|warn)?$"}
            word: {type: string, pattern: '\A[[:alpha:]]+\z'}
            tags: {type: array, items: {type: string}, x-kubernetes-list-type: set}
            template: {type: object, x-kubernetes-embedded-resource: true}
