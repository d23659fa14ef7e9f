declare module "fs-native-extensions" {
  const native: {
    /** Takes an exclusive lock that belongs to this open file, unless another open file has it. */
    tryLock(descriptor: number): boolean
  }
  export default native
}
