/** Writes the x, y and z axes of a body that is turned by the quaternion at `at`, three numbers each. */
export function rotationAxes(data: Float64Array, at: number, axes: Float64Array): void {
  const x = data[at];
  const y = data[at + 1];
  const z = data[at + 2];
  const w = data[at + 3];
  axes[0] = 1 - 2 * (y * y + z * z);
  axes[1] = 2 * (x * y + z * w);
  axes[2] = 2 * (x * z - y * w);
  axes[3] = 2 * (x * y - z * w);
  axes[4] = 1 - 2 * (x * x + z * z);
  axes[5] = 2 * (y * z + x * w);
  axes[6] = 2 * (x * z + y * w);
  axes[7] = 2 * (y * z - x * w);
  axes[8] = 1 - 2 * (x * x + y * y);
}
