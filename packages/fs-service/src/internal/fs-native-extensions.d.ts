declare module "fs-native-extensions" {
  export function listAttrsSync(descriptor: number): Array<string>
  export function getAttrSync(descriptor: number, name: string): Buffer | null
  export function setAttrSync(descriptor: number, name: string, value: Buffer): void
  export function removeAttrSync(descriptor: number, name: string): void
}
