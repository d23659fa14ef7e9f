declare module "fs-native-extensions" {
  const native: {
    /** Takes a lock that belongs to this open file, unless another open file has it. A `length` of 0 is all of it. */
    tryLock(descriptor: number, offset: number, length: number, options: { readonly shared: boolean }): boolean
  }
  export default native
}
