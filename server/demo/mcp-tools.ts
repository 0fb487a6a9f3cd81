import { setTimeout as pause } from "node:timers/promises";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import type { JsonObject } from "../../app/core/json/value.ts";
import { arrayOf, record, text } from "./schemas.ts";

type Progress = (progress: number, total: number) => Promise<void>;

type DemoTool = {
  name: string;
  description: string;
  /** All optional, so that every tool runs as it stands. */
  inputs?: Record<string, JsonObject>;
  outputSchema?: JsonObject;
  run(args: Record<string, unknown>, progress: Progress): CallToolResult | Promise<CallToolResult>;
};

const words = (said: string): CallToolResult => ({ content: [{ type: "text", text: said }] });
const structured = (value: JsonObject): CallToolResult => ({
  ...words(JSON.stringify(value)),
  structuredContent: value,
});

const CITIES = new Map([
  ["Lisbon", 21],
  ["Oslo", 4],
  ["Nairobi", 25],
]);
const city = text("Lisbon unless you choose another.", { enum: [...CITIES.keys()] });
const celsius = { type: "number", description: "In degrees Celsius." };
const sky = text("What the sky does.", { enum: ["clear", "cloudy", "rain"] });
const alert = (kind: string, fields: Record<string, JsonObject>) => ({
  title: `${kind} alert`,
  ...record({ kind: { const: kind }, ...fields }),
});

const inCity = (reply: (name: string, warmth: number) => CallToolResult) => (args: Record<string, unknown>) => {
  const name = String(args.city ?? "Lisbon");
  const warmth = CITIES.get(name);
  return warmth === undefined ? { ...words(`There is no station in ${name}.`), isError: true } : reply(name, warmth);
};

export const WEATHER_TOOLS: DemoTool[] = [
  {
    name: "get_forecast",
    description: "The next three days. **Faulty:** one temperature is a string, and one sky is not among those listed.",
    inputs: { city },
    outputSchema: {
      ...record({ city: text("The city asked for."), days: arrayOf({ $ref: "#/$defs/Day" }) }),
      $defs: { Day: record({ date: text("The local date.", { format: "date" }), high: celsius, sky }) },
    },
    run: inCity((name, warmth) =>
      structured({
        city: name,
        days: [
          { date: "2026-05-04", high: warmth, sky: "clear" },
          { date: "2026-05-05", high: String(warmth + 2), sky: "cloudy" },
          { date: "2026-05-06", high: warmth - 3, sky: "fog" },
        ],
      }),
    ),
  },
  {
    name: "list_alerts",
    description: "Warnings in force. **Faulty:** one field is wrong inside a union, and only that field is blamed.",
    outputSchema: record({
      alerts: arrayOf({
        oneOf: [
          alert("wind", { gustKmh: { type: "integer" } }),
          alert("flood", { river: text("The river's name."), levelCm: { type: "integer" } }),
          alert("heat", { high: celsius }),
        ],
      }),
    }),
    run: () =>
      structured({
        alerts: [
          { kind: "wind", gustKmh: 95 },
          { kind: "flood", river: "Tagus", levelCm: null },
        ],
      }),
  },
  {
    name: "get_station",
    description: "Where readings are taken. **Faulty:** the schema says `stationId`, and the server `station_id`.",
    outputSchema: {
      ...record({
        stationId: text("Unique in the network."),
        elevation: { type: "number", description: "In metres." },
      }),
      additionalProperties: false,
    },
    run: () => structured({ station_id: "LIS-01", elevation: 77 }),
  },
  {
    name: "get_sunrise",
    description: "Today's sunrise. **Faulty:** it declares an output schema, and then answers with text alone.",
    outputSchema: record({ sunrise: text("The local time.") }),
    run: () => words(JSON.stringify({ sunrise: "06:34" })),
  },
  {
    name: "get_weather",
    description: "The weather now. **Right.** A city that it does not know gives a tool error.",
    inputs: { city },
    outputSchema: record({ city: text("The city asked for."), temperature: celsius, sky }),
    run: inCity((name, warmth) => structured({ city: name, temperature: warmth - 1.5, sky: "clear" })),
  },
  {
    name: "poll_stations",
    description: "Asks each station in turn. **Right,** and slow: it reports progress, and can be cancelled.",
    outputSchema: record({ temperatures: { type: "object", additionalProperties: celsius } }),
    async run(_, progress) {
      for (let done = 0; done < CITIES.size; done++) {
        await progress(done, CITIES.size);
        await pause(700);
      }
      return structured({ temperatures: Object.fromEntries(CITIES) });
    },
  },
  {
    name: "get_air_quality",
    description: "Particles in the air. **It has no output schema,** so its reply is unchecked. Infer one from a run.",
    run: () => structured({ index: 2, measuredAt: "2026-05-04T08:00:00Z", particles: { pm10: 18.2, pm25: 7.4 } }),
  },
];
