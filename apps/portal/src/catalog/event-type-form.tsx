import { type ReactNode, useState } from 'react';
import { answer, api, hasStatus, refuseField } from '../api/client';
import { useAction } from '../api/use-action';
import { readList, writeList } from '../text/comma-list';
import { memberText } from '../text/json-text';
import { Field, TextField } from '../ui/field';
import { type Filled, FormDialog } from '../ui/form-dialog';

/** As text, so that the example reads as it was written. */
export function fetchEventType(type: string): Promise<string> {
  return answer(api.GET('/v1/event-types/{type}', { params: { path: { type } }, parseAs: 'text' }));
}

const BLANK = '{"description":null,"example":null,"schema":null,"enforce":false,"tag_paths":[]}';

function typedJson(form: Filled, name: string): string {
  const text = form.text(name).trim() || 'null';
  try {
    JSON.parse(text);
  } catch (error) {
    refuseField(name, `is not valid JSON: ${(error as Error).message}`);
  }
  return text;
}

/** The API replaces a type whole, so the user's changes are laid over what is stored at the moment of saving. */
function definitionText(form: Filled, stored: string): string {
  const members = Object.entries({
    description: () => JSON.stringify(form.text('description').trim() || null),
    example: () => typedJson(form, 'example'),
    schema: () => typedJson(form, 'schema'),
    enforce: () => String(form.isTicked('enforce')),
    tag_paths: () => JSON.stringify(readList(form.text('tag_paths'))),
  });
  return `{${members.map(([name, typed]) => `"${name}":${form.isChanged(name) ? typed() : memberText(stored, name)}`)}}`;
}

async function requireNew(type: string): Promise<string> {
  if (/^\.{0,2}$/.test(type)) refuseField('type', 'cannot be empty, . or ..');
  const stored = await fetchEventType(type).catch((error) =>
    hasStatus(error, 404) ? undefined : Promise.reject(error),
  );
  return stored ? refuseField('type', 'is in the catalog already') : BLANK;
}

interface EventTypeFormProps {
  /** The API's answer for the type to edit. Without it, the form adds one. */
  text?: string;
  onSaved: (type: string) => void;
  onClose: () => void;
}

export function EventTypeForm({ text: live = BLANK, onSaved, onClose }: EventTypeFormProps): ReactNode {
  const [text] = useState(live);
  const { type: existing, description, enforce, tag_paths } = JSON.parse(text);
  const save = useAction({
    mutationFn: async (form: Filled) => {
      const type: string = existing ?? form.text('type').trim();
      const body = definitionText(form, await (existing ? fetchEventType(type) : requireNew(type)));
      await api.PUT('/v1/event-types/{type}', { params: { path: { type } }, body: {}, bodySerializer: () => body });
      return type;
    },
    onSuccess: onSaved,
  });
  const jsonField = (name: string, label: string, hint: string): ReactNode => (
    <Field label={label} hint={hint}>
      <textarea
        name={name}
        className="mono"
        rows={6}
        spellCheck={false}
        defaultValue={memberText(text, name)!.replace(/^null$/, '')}
      />
    </Field>
  );

  return (
    <FormDialog
      title={existing ? `Edit ${existing}` : 'Add an event type'}
      button={{ children: existing ? 'Save' : 'Add event type' }}
      action={save}
      onClose={onClose}
    >
      {!existing && <TextField name="type" label="Name" placeholder="invoice.paid" required />}
      <Field label="Description">
        <textarea name="description" rows={2} defaultValue={description ?? ''} />
      </Field>
      {jsonField('example', 'Example', 'The event’s data, as JSON. Test events send it as it is written here.')}
      {jsonField('schema', 'Schema', 'A JSON Schema of the data. The example must fit it.')}
      <label className="row">
        <input type="checkbox" name="enforce" defaultChecked={enforce} /> Refuse events that break the schema
      </label>
      <TextField
        name="tag_paths"
        label="Tag paths"
        hint="Fields of the data to find events by, as JSON pointers with commas between."
        placeholder="/order/number"
        initial={writeList(tag_paths)}
      />
    </FormDialog>
  );
}
