/** Finds a pad's three pins, from how a program drives two of them and what it makes of the third. */
import { isDeepEqual } from './probe.ts';
