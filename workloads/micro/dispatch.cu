// What a launch costs when it has no work: the start, and the rate at which blocks are handed out.
__global__ void nothing() {}
