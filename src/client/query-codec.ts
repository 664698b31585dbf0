import type { BodyId } from '../protocol/bodies.js';
import * as check from '../protocol/checks.js';
import type { KindTable } from './kinds.js';
import { Finding, NONE, Query, QueryOp, normalise, readVec3, shapeListSize } from '../protocol/layout.js';
import { writeShapes, writeUnitQuat, writeVec3 } from '../protocol/layout.js';
import { LIMITS } from '../protocol/limits.js';
import type { Packet } from '../protocol/link.js';
import { reserve } from '../protocol/packets.js';
import type { Answer, Found, NearestQuery, PathQuery, PredictedHit, QueryType, Question } from '../protocol/queries.js';
import type { RayQuery, ShapeCastQuery } from '../protocol/queries.js';
import { ORIGIN, UNTURNED, type Shape, type Vec3 } from '../protocol/shapes.js';

type AnyQuestion = PathQuery & RayQuery & ShapeCastQuery & NearestQuery;

const POINT: readonly Shape[] = [{ type: 'point' }];
const OWN_VELOCITY: Vec3 = { x: NaN, y: NaN, z: NaN };
const DEFAULT_MAX_HITS = 8;
const POSITION_KEY = { rayCast: 'origin', nearest: 'point', shapeCast: 'position', overlap: 'position' } as const;

function checkQuestion(type: QueryType, question: AnyQuestion): void {
  check.checkChoice('the type of query', type, Object.keys(QueryOp));
  check.checkObject('the query', question);
  if (question.except !== undefined) check.checkCount('except', question.except, 0);
  if (question.kinds !== undefined) {
    check.checkList('kinds', question.kinds);
    for (const kind of question.kinds) check.checkKind('each of kinds', kind);
  }
  if (type === 'nextContact' || type === 'path') {
    check.checkCount('body', question.body, 1);
    check.checkNumber('horizon', question.horizon, 0, LIMITS.seconds);
    if (question.velocity !== undefined) check.checkVector('velocity', question.velocity, LIMITS.speed);
    if (question.maxHits !== undefined) check.checkCount('maxHits', question.maxHits, 1, LIMITS.pathHits);
    return;
  }
  check.checkVector(POSITION_KEY[type], question[POSITION_KEY[type]]);
  if (question.maxDistance !== undefined) check.checkNumber('maxDistance', question.maxDistance, 0, Infinity);
  if (question.orientation !== undefined) check.checkOrientation('orientation', question.orientation);
  if (type === 'rayCast' || type === 'shapeCast') check.checkDirection('direction', question.direction);
  if (type === 'overlap' || type === 'shapeCast') check.checkShapes(question.shapes);
}

// This and `readAnswers` are not hoisted functions, which would keep the minifier from turning the layouts into plain numbers.
export const writeQuestion = <T extends QueryType>(
  packet: Packet,
  type: T,
  asked: Question<T>,
  kindTable: KindTable,
  slots: ReadonlyMap<BodyId, number>,
): void => {
  const question = asked as AnyQuestion;
  checkQuestion(type, question);
  const kinds = question.kinds?.map((kind) => kindTable.indexOf(kind));
  const shapes = type === 'overlap' || type === 'shapeCast' ? question.shapes : POINT;
  const shapesAt = Query.kinds + (kinds?.length ?? 0);
  const size = shapesAt + shapeListSize(shapes.length);
  const at = reserve(packet, size);
  const { data } = packet;
  data[at + Query.op] = QueryOp[type];
  data[at + Query.size] = size;
  data[at + Query.except] = question.except ?? NONE;
  data[at + Query.kindCount] = kinds?.length ?? NONE;
  if (kinds) data.set(kinds, at + Query.kinds);
  writeShapes(data, at + shapesAt, shapes);
  if (type === 'nextContact' || type === 'path') {
    data[at + Query.slot] = slots.get(question.body) ?? NONE;
    data[at + Query.id] = question.body;
    data[at + Query.reach] = question.horizon;
    data[at + Query.maxHits] = question.maxHits ?? DEFAULT_MAX_HITS;
    return writeVec3(data, at + Query.vector, question.velocity ?? OWN_VELOCITY);
  }
  const isCast = type === 'rayCast' || type === 'shapeCast';
  data[at + Query.reach] = question.maxDistance ?? Infinity;
  writeVec3(data, at + Query.position, question[POSITION_KEY[type as keyof typeof POSITION_KEY]]);
  writeUnitQuat(data, at + Query.orientation, question.orientation ?? UNTURNED);
  writeVec3(data, at + Query.vector, isCast ? question.direction : ORIGIN);
  if (isCast) normalise(data, at + Query.vector, 3);
};

/** Decodes a reply's answers, which stand in the order of their questions. */
export const readAnswers = (
  { data }: Packet,
  types: readonly QueryType[],
  kinds: readonly string[],
): Answer<QueryType>[] => {
  const found = (at: number): Found => ({
    body: data[at + Finding.id],
    kind: kinds[data[at + Finding.kind]],
    shape: data[at + Finding.shape],
    point: readVec3(data, at + Finding.point),
    normal: readVec3(data, at + Finding.normal),
  });
  const predicted = (at: number): PredictedHit => ({
    ...found(at),
    time: data[at + Finding.at],
    position: readVec3(data, at + Finding.position),
    velocity: readVec3(data, at + Finding.velocity),
  });
  let cursor = 0;
  return types.map((type) => {
    const records: number[] = [];
    for (let left = data[cursor++]; left > 0; left--, cursor += Finding.size) records.push(cursor);
    if (type === 'overlap') return records.map(found);
    if (type === 'path') {
      return {
        hits: records.slice(1, -1).map(predicted),
        points: records.map((at) => readVec3(data, at + Finding.position)),
        duration: records.length > 0 ? data[records[records.length - 1] + Finding.at] : 0,
      };
    }
    if (records.length === 0) return undefined;
    const [at] = records;
    return type === 'nextContact' ? predicted(at) : { ...found(at), distance: data[at + Finding.at] };
  });
};
