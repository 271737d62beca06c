import { useMutation, type UseMutationOptions, type UseMutationResult } from '@tanstack/react-query';
import { useRef } from 'react';
import { forgetUnanswered } from './idempotency';

export type Action<Result, Input = void> = UseMutationResult<Result, Error, Input>;

/** The way to submit anything: `useMutation`, but deaf to a second press while the first is under way. */
export function useAction<Result, Input = void>(
  options: Pick<UseMutationOptions<Result, Error, Input>, 'mutationFn' | 'onSuccess'>,
): Action<Result, Input> {
  // `isPending` changes only with the next render, which two quick presses do not wait for.
  const underWay = useRef(false);
  const mutation = useMutation({
    ...options,
    onSettled(_, error) {
      underWay.current = false;
      if (!error) forgetUnanswered();
    },
  });
  return {
    ...mutation,
    mutate(...input) {
      if (underWay.current) return;
      underWay.current = true;
      mutation.mutate(...input);
    },
  };
}
