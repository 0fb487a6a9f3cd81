// The right data in another arrangement: wrapped, unwrapped, keyed, or reduced to its id.
import { asArray, asObject, isObject, type Json, own } from "../../json/value.ts";
import { shapeOf } from "../../schema/shape.ts";
import { quote } from "../../text/phrases.ts";
import { allowedTypes } from "../explain/describe.ts";
import { type Cause, expects, wouldPass } from "./cause.ts";

const MOST_TRIED = 100;

export const SHAPE_CAUSES: Cause<"type">[] = [
  {
    id: "wrapper",
    diagnose({ expected, spot: { value } }, matcher) {
      const { view } = matcher;
      const holdsList = ([, field]: [string, typeof expected]) =>
        allowedTypes(view, field).includes("array") && matcher.accepts(field, value);
      const fields = Object.entries(shapeOf(view, expected).schema.properties ?? {});
      const [wrapper] = (Array.isArray(value) && fields.find(holdsList)) || [];
      if (wrapper !== undefined)
        return `The list is what the schema expects inside ${quote(wrapper)}. Wrap it: {${quote(wrapper)}: […]}.`;
      const [[inside] = [], rival] = Object.entries(asObject(value)).filter(
        ([, inner]) => inner !== null && matcher.accepts(expected, inner),
      );
      if (inside === undefined || rival) return undefined;
      if (inside === "id")
        return 'The whole record is sent where the schema has its id. Send "id" alone, or declare the object.';
      return `What the schema describes is one level down, inside ${quote(inside)}. Return that, or declare the wrapper.`;
    },
  },
  {
    id: "list-for-one",
    diagnose({ expected, spot: { value } }, matcher) {
      const items = asArray(value).slice(0, MOST_TRIED);
      if (items.length === 0 || !items.every((item) => matcher.accepts(expected, item))) return undefined;
      return items.length === 1
        ? "The list's one item fits. Return the item, or declare an array."
        : "Each item of the list fits, so the schema describes one of them. Declare an array, with this schema as its items.";
    },
  },
  {
    id: "row-as-list",
    diagnose(failure, matcher) {
      const cells = asArray(failure.spot.value);
      const names = Object.keys(shapeOf(matcher.view, failure.expected).schema.properties ?? {});
      const named = () => Object.fromEntries(names.map((name, index) => [name, cells[index] as Json]));
      return (
        cells.length > 1 &&
        cells.length === names.length &&
        wouldPass(failure, matcher, named()) &&
        "These are the values of the declared fields, in their order: a tuple, or a database row. Give each its name before sending."
      );
    },
  },
  {
    id: "id-for-record",
    diagnose({ expected, spot: { value } }, matcher) {
      const id = own(shapeOf(matcher.view, expected).schema.properties, "id");
      const isId = Number.isInteger(value) || (typeof value === "string" && /^[\w-]*\d[\w-]*$/.test(value));
      return (
        isId &&
        id !== undefined &&
        matcher.accepts(id, value) &&
        'This would fit as the object\'s "id", so the relation may be sent as its key alone. Expand it, or declare the id.'
      );
    },
  },
  {
    id: "one-for-list",
    diagnose(failure, matcher) {
      const { value } = failure.spot;
      if (!expects(failure, matcher, "array")) return undefined;
      const parts = typeof value === "string" ? value.split(/, ?/, MOST_TRIED) : [];
      if (parts.length > 1 && parts.every((part) => /^\S+$/.test(part)))
        return "This looks like a list joined by commas. Send the items apart.";
      const members = Object.values(asObject(value)).slice(0, MOST_TRIED);
      const { properties = {} } = shapeOf(
        matcher.view,
        shapeOf(matcher.view, failure.expected).schema.items ?? true,
      ).schema;
      const isItem = (each: Json) => Object.keys(asObject(each)).some((key) => Object.hasOwn(properties, key));
      if (!isItem(value) && members.length > 0 && members.every(isItem) && wouldPass(failure, matcher, members))
        return "The items are the values of a map, where a list is promised. Send the values as a list, or declare additionalProperties.";
      const isStranger = isObject(value) && Object.keys(properties).length > 0 && !isItem(value);
      return (
        !isStranger &&
        wouldPass(failure, matcher, [value]) &&
        "This is one item where a list is promised. Put it in a list."
      );
    },
  },
];
