import type { ReactNode } from 'react';
import type { Endpoint } from '../../api/types';
import { TextField } from '../../ui/field';
import { type DestinationForm, filledIn } from './destination-form';

/** `right` is the one IAM action that the key needs. */
function KeyFields({ endpoint, right }: { endpoint?: Endpoint; right: string }): ReactNode {
  const hint = endpoint ? 'Leave these four empty to keep the saved key.' : `The key needs only ${right}.`;
  const secret = { type: 'password', autoComplete: 'new-password' };
  return (
    <>
      <TextField name="auth.access_key_id" label="Access key id" hint={hint} required={!endpoint} spellCheck={false} />
      <TextField name="auth.secret_access_key" label="Secret access key" required={!endpoint} {...secret} />
      <div className="field-pair">
        <TextField name="auth.region" label="Region" hint="Such as eu-west-1" required={!endpoint} />
        <TextField name="auth.session_token" label="Session token" hint="Only for a temporary key" {...secret} />
      </div>
    </>
  );
}

const readKey: NonNullable<DestinationForm['read']> = (form) => {
  const key = filledIn(form, 'auth', ['access_key_id', 'secret_access_key', 'region', 'session_token']);
  return key ? { auth: { type: 'aws', ...key } } : {};
};

export const sqs: DestinationForm = {
  label: 'An Amazon SQS queue',
  url: { placeholder: 'https://sqs.eu-west-1.amazonaws.com/123456789012/events', hint: 'A standard or FIFO queue.' },
  Fields: ({ endpoint }) => <KeyFields endpoint={endpoint} right="sqs:SendMessage" />,
  read: readKey,
};

export const kinesis: DestinationForm = {
  label: 'An Amazon Kinesis stream',
  url: { placeholder: 'https://kinesis.eu-west-1.amazonaws.com', hint: "Kinesis's address in the stream's region." },
  Fields: ({ endpoint }) => (
    <>
      <TextField
        name="options.stream"
        label="Stream"
        hint="Its name or ARN"
        initial={endpoint?.options?.stream}
        required
      />
      <KeyFields endpoint={endpoint} right="kinesis:PutRecord" />
    </>
  ),
  read: (form) => ({
    ...readKey(form),
    ...(form.isChanged('options.stream') && { options: { stream: form.text('options.stream').trim() } }),
  }),
};

export const s3: DestinationForm = {
  label: 'An S3 bucket',
  url: {
    placeholder: 'https://bucket.s3.eu-west-1.amazonaws.com/events',
    hint: 'The bucket, and then any folder. Each event becomes a file in it.',
  },
  Fields: ({ endpoint }) => <KeyFields endpoint={endpoint} right="s3:PutObject" />,
  read: readKey,
};
