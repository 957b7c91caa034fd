import type { Setting } from '../../../core/settings.ts';

/**
 * A replay that lacks this setting was made with the JavaScript engine's own functions, and needs
 * them again.
 */
export const PORTABLE: Setting = {
  name: 'engine.portable',
  label: 'Portable arithmetic',
  help: 'Math, sorting, dates and locales are the same on every computer.',
  type: 'switch',
  default: true,
  inOlderReplays: false,
  hidden: true,
};
