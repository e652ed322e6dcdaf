/**
 * @typedef {object} Ceremony
 * @property {string} title
 * @property {[string, string][]} facts
 * @property {string} challenge
 * @property {string} enrol The new key's name, or empty to sign.
 * @property {string[] | null} credentials
 */

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {boolean} open */
const offer = (open) => document.querySelectorAll("button").forEach((button) => (button.disabled = !open));

/** @type {Ceremony} */
const ceremony = await (await fetch("ceremony")).json();

function askPasskey() {
  const { challenge, enrol } = ceremony;
  if (!enrol) {
    const allowCredentials = ceremony.credentials?.map((id) => ({ type: "public-key", id }));
    return navigator.credentials.get({
      publicKey: PublicKeyCredential.parseRequestOptionsFromJSON({ challenge, allowCredentials, userVerification: "required" }),
    });
  }
  return navigator.credentials.create({
    publicKey: PublicKeyCredential.parseCreationOptionsFromJSON({
      challenge,
      rp: { name: "Assay" },
      user: { id: challenge, name: enrol, displayName: enrol },
      // ES256, EdDSA and RS256.
      pubKeyCredParams: [-7, -8, -257].map((alg) => /** @type {const} */ ({ type: "public-key", alg })),
      authenticatorSelection: { userVerification: "required" },
    }),
  });
}

/** @param {() => Promise<string>} answer */
async function send(answer) {
  offer(false);
  try {
    const reply = await fetch("answer", { method: "POST", body: await answer() });
    element("status").textContent = reply.ok ? "Done. You can close this page." : `Not saved: ${await reply.text()}`;
  } catch (error) {
    element("status").textContent = String(error);
    offer(true);
  }
}

element("title").textContent = ceremony.title;
for (const [name, value] of ceremony.facts) {
  element("facts").append(
    Object.assign(document.createElement("dt"), { textContent: name }),
    Object.assign(document.createElement("dd"), { textContent: value }),
  );
}
element("confirm").addEventListener("click", () => send(async () => JSON.stringify(await askPasskey())));
element("decline").addEventListener("click", () => send(async () => ""));
offer(true);
