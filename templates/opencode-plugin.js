// Written by `pytest-baseline install`, for OpenCode 1 (`server`) and 2 (`setup`).
// OpenCode cannot be held at a stop, so an agent whose change fails the gate is sent back to work.
import { exec } from "node:child_process";
import { homedir } from "node:os";
import { basename, dirname } from "node:path";
import { fileURLToPath } from "node:url";

const COMMAND = __COMMAND__;
const TIMEOUT_MS = { start: 60_000, stop: 300_000, tool: 60_000 };
const GUARDED_TOOLS = ["bash", "shell", "write", "edit", "multiedit", "patch", "apply_patch"];
const SAME_STOP_MS = 10_000;

const settings = dirname(dirname(fileURLToPath(import.meta.url)));
const isGlobal = basename(settings) !== ".opencode" || dirname(settings) === homedir();
// Shared by the project's copy of this file and the global one, so that one stop gets one prompt.
const sentBack = (globalThis[Symbol.for("pytest-baseline.sent-back")] ??= new Map());

function hook(event, cwd, payload) {
  return new Promise((resolve) => {
    const command = `${COMMAND} hook ${event} --host opencode${isGlobal ? " --global" : ""}`;
    const child = exec(command, { cwd, timeout: TIMEOUT_MS[event] }, (error, stdout, stderr) => {
      try {
        resolve(JSON.parse(stdout));
      } catch {
        const cause = (stderr.trim() || error?.message || "no answer").trim().split("\n").at(-1);
        resolve({ systemMessage: `pytest-baseline: the hook checked nothing: ${cause}. Run \`pytest-baseline doctor\`.` });
      }
    });
    child.stdin.on("error", () => {}).end(JSON.stringify({ ...payload, cwd }));
  });
}

// `host` has isSubagent(session), prompt(session, text) and tell(session, text).
function gate(directory, host) {
  const briefings = new Map();
  const safely = (work) => (...args) => work(...args).catch((error) => console.error(`pytest-baseline: ${error}`));
  return {
    briefing: (session) => briefings.get(session),
    forget: (session) => briefings.delete(session) && sentBack.delete(session),
    // Called for every prompt, so that what the user edited between two turns is not put down to the agent.
    start: safely(async (session, source) => {
      if (await host.isSubagent(session)) return;
      const answer = await hook("start", directory, { session_id: session, source });
      // A system prompt that stays the same keeps the provider's cache.
      if (briefings.has(session) && source !== "compact") return;
      briefings.set(session, answer.hookSpecificOutput?.additionalContext ?? "");
      if (answer.systemMessage) await host.tell(session, answer.systemMessage);
    }),
    // A plugin cannot ask the user. What it throws refuses the call, and is shown to the agent.
    tool: async (session, tool, input) => {
      if (!GUARDED_TOOLS.includes(tool)) return;
      const answer = await hook("tool", directory, { session_id: session, tool_name: tool, tool_input: input });
      const { permissionDecision, permissionDecisionReason } = answer.hookSpecificOutput ?? {};
      if (permissionDecision === "deny") throw new Error(permissionDecisionReason);
      if (answer.systemMessage) await safely(async () => host.tell(session, answer.systemMessage))();
    },
    stop: safely(async (session) => {
      if (!briefings.has(session)) return;
      const answer = await hook("stop", directory, { session_id: session });
      const last = sentBack.get(session);
      if (answer.decision === "block" && !(last?.isGlobal === !isGlobal && Date.now() - last.time < SAME_STOP_MS)) {
        sentBack.set(session, { isGlobal, time: Date.now() });
        await host.prompt(session, answer.reason);
      }
      if (answer.systemMessage) await host.tell(session, answer.systemMessage);
    }),
  };
}

async function server({ client, directory }) {
  const turns = new Map(); // the agent and model of each turn that is under way
  const run = gate(directory, {
    isSubagent: async (id) => Boolean((await client.session.get({ path: { id } })).data?.parentID),
    prompt: (id, text) =>
      client.session.promptAsync({ path: { id }, body: { ...turns.get(id)?.with, parts: [{ type: "text", text }] } }),
    tell: (_, message) => client.tui.showToast({ body: { message, variant: "warning", duration: 30_000 } }),
  });
  return {
    "chat.message": async ({ sessionID, agent, model }) => {
      turns.set(sessionID, { with: { agent, model }, open: true });
      await run.start(sessionID, "prompt");
    },
    "experimental.chat.system.transform": async ({ sessionID }, { system }) => {
      if (run.briefing(sessionID)) system.push(run.briefing(sessionID));
    },
    "tool.execute.before": ({ tool, sessionID }, { args }) => run.tool(sessionID, tool, args),
    event: async ({ event: { type, properties } }) => {
      const turn = turns.get(properties?.sessionID);
      if (type === "session.deleted") run.forget(properties.info.id);
      if (type === "session.compacted") run.start(properties.sessionID, "compact");
      // A turn that the user aborted also ends in `session.idle`, and must not be restarted.
      if (turn && type === "session.error" && properties.error?.name !== "ContextOverflowError") turn.open = false;
      if (turn?.open && type === "session.idle") {
        turn.open = false;
        run.stop(properties.sessionID);
      }
    },
  };
}

async function setup(ctx) {
  const run = gate(ctx.location.directory, {
    isSubagent: async (sessionID) => Boolean((await ctx.session.get({ sessionID })).parentID),
    prompt: (sessionID, text) => ctx.session.prompt({ sessionID, text }),
    tell: (sessionID, text) => ctx.session.synthetic({ sessionID, text, description: text, resume: false }),
  });
  await ctx.session.hook("prompt", ({ sessionID }) => run.start(sessionID, "prompt"));
  await ctx.session.hook("context", ({ sessionID, system }) => {
    if (run.briefing(sessionID)) system.push({ type: "text", text: run.briefing(sessionID) });
  });
  await ctx.tool.hook("execute.before", ({ tool, sessionID, input }) => run.tool(sessionID, tool, input));
  const unloaded = new AbortController();
  (async () => {
    for await (const { type, data } of ctx.event.subscribe({ signal: unloaded.signal })) {
      if (run.briefing(data?.sessionID) === undefined) continue; // a session of another project
      if (type === "session.deleted") run.forget(data.sessionID);
      if (type === "session.compaction.ended") run.start(data.sessionID, "compact");
      if (type === "session.execution.succeeded") run.stop(data.sessionID);
    }
  })().catch((error) => unloaded.signal.aborted || console.error(`pytest-baseline: ${error}`));
  return () => unloaded.abort();
}

export default { id: isGlobal ? "pytest-baseline-global" : "pytest-baseline", server, setup };
