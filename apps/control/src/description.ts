import { z } from 'zod';

/** Free text, which may have several lines. */
export const Description = z
  .string()
  .max(2000, 'must be at most 2000 characters')
  .refine((text) => !/[\0\p{Cs}]/u.test(text), 'must hold no NUL and no half of a surrogate pair');
