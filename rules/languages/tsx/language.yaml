extends: [typescript, jsx]
grammar: tsx
files: ["*.tsx"]
