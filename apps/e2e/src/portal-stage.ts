import { eventually, startReceiver, startSurehook, uniqueName } from '#surehook/testing';
import { launchChromium, visit } from './portal-browser';

export const button = (scope, name) => scope.getByRole('button', { name, exact: true });
export const sees = (scope, text) => scope.getByText(text).first().waitFor();

/** One install, receiver and browser, for all the journeys of a file. */
export async function startStage(env) {
  const [surehook, receiver, browser] = await Promise.all([startSurehook({ env }), startReceiver(), launchChromium()]);
  const { api } = surehook;
  const open = (path, token, journey, options = {}) =>
    visit(browser, `${surehook.url}/portal/${path}#token=${token}`, journey, options);

  /** A new tenant with one endpoint. */
  async function customer(settings = {}, tenant_id = uniqueName()) {
    const hook = receiver.at();
    const endpoint = await api.createEndpoint({ tenant_id, url: hook.url, ...settings });
    const { token } = await api.ok('POST', `/v1/tenants/${tenant_id}/portal-links`, {});
    return {
      tenant_id,
      hook,
      endpoint,
      path: `/v1/endpoints/${endpoint.id}`,
      publish: (event = {}) => api.publish({ tenant_id, ...event }),
      open: (path, journey, options = {}) => open(path, token, journey, options),
      /** Its deliveries that fit, once there are this many. */
      deliveries: (count, fits = Boolean) =>
        eventually(async () => {
          const found = (await api.list('/v1/deliveries', { endpoint_id: endpoint.id })).filter(fits);
          expect(found).toHaveLength(count);
          return found;
        }),
    };
  }
  const stop = () => Promise.all([browser.close(), surehook.stop(), receiver.close()]);
  return { surehook, api, visit: visit.bind(null, browser), open, customer, stop };
}
