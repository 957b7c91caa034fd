export const VARIANTS = [];
