import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { parseAddress } from '../../export/address.ts';
import { publishedAt } from './link.ts';

/** The setting that links depend on. */
export function AddressField(): JSX.Element {
  const wrong = useSignal(false);
  return (
    <label class="stack soft" style={{ gap: '4px' }}>
      Address of a published copy of Dotcade, for links
      <input
        placeholder="https://you.github.io/dotcade/"
        defaultValue={publishedAt.value}
        aria-invalid={wrong.value}
        onChange={({ currentTarget: { value } }) => {
          const address = value.trim() === '' ? '' : parseAddress(value);
          wrong.value = address === null;
          if (address !== null) publishedAt.value = address;
        }}
      />
      {wrong.value && (
        <span role="alert" class="refusal">
          That is not a web address. Use one such as https://you.github.io/dotcade/.
        </span>
      )}
    </label>
  );
}
