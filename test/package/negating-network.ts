import { PbfWriter } from "pbf";

type Field = [number: number, value: number | string | Field[]];

const INT64 = 7;

function write(fields: Field[], writer: PbfWriter): void {
  for (const [number, value] of fields) {
    if (typeof value === "number") writer.writeVarintField(number, value);
    else if (typeof value === "string") writer.writeStringField(number, value);
    else writer.writeMessage(number, write, value);
  }
}

/** An ONNX file for `y = -x`. The field numbers are those of onnx.proto. */
export function negatingNetwork(): Uint8Array {
  const tensor = (name: string): Field[] => [
    [1, name],
    [2, [[1, [[1, INT64]]]]],
  ];
  const negation: Field[] = [
    [1, "x"],
    [2, "y"],
    [4, "Neg"],
  ];
  const graph: Field[] = [
    [1, negation],
    [2, "negate"],
    [11, tensor("x")],
    [12, tensor("y")],
  ];
  const writer = new PbfWriter();
  write(
    [
      [1, 8],
      [7, graph],
      [8, [[2, 13]]],
    ],
    writer,
  );
  return writer.finish();
}
