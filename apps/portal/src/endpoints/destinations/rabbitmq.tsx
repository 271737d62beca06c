import { TextField } from '../../ui/field';
import { type DestinationForm, filledIn } from './destination-form';

export const rabbitmq: DestinationForm = {
  label: 'A RabbitMQ exchange',
  url: { placeholder: 'amqps://user:password@broker.example.com/vhost' },
  Fields: ({ endpoint }) => (
    <TextField
      name="options.exchange"
      label="Exchange"
      hint="Each event's type is its routing key."
      initial={endpoint?.options?.exchange}
      placeholder="The default exchange"
    />
  ),
  read: (form) =>
    form.isChanged('options.exchange') ? { options: filledIn(form, 'options', ['exchange']) ?? null } : {},
};
