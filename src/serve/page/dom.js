// Screens describe what they show, and `patch` changes only what differs, so that a slider in the
// hand or a box with the cursor stays put. Text only ever becomes a text node.

/** `h("p.note", { title }, "text")`. Children that are false or null are left out. */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const all = [...classes, props?.class].filter(Boolean).join(" ");
  const shown = children.flat(Infinity).filter((child) => child || child === 0);
  return { tag, props: { ...props, class: all || null }, children: shown };
}

const described = new WeakMap();

export function patch(parent, children) {
  const counts = new Map();
  const keyOf = (child) => {
    const kind = child.tag ? `${child.tag} ${child.props.key ?? ""}` : "text";
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
    return `${kind} ${counts.get(kind)}`;
  };
  const wanted = new Map(children.map((child) => [keyOf(child), child]));
  const nodes = new Map();
  for (const node of [...parent.childNodes]) {
    const key = described.get(node)?.key;
    if (wanted.has(key)) nodes.set(key, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const [key, child] of wanted) {
    const node = nodes.get(key) ?? (child.tag ? document.createElement(child.tag) : new Text());
    if (child.tag) update(node, child, described.get(node)?.props ?? {});
    else if (node.data !== String(child)) node.data = child;
    described.set(node, { key, props: child.props });
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
    if (!nodes.has(key)) child.props?.whenShown?.(node);
  }
}

function update(node, { props, children }, before) {
  for (const name of Object.keys({ ...before, ...props })) {
    const value = props[name];
    if (["key", "value", "whenShown"].includes(name) || value === before[name]) continue;
    if (name === "start") node.value = value;
    else if (name.startsWith("on")) node[name] = value;
    else if (name === "style") Object.assign(node.style, value);
    else if (value == null || (value === false && !name.startsWith("aria-")))
      node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
  patch(node, children);
  // Last, since a menu needs its options and a slider its ends.
  const value = String(props.value ?? "");
  if ("value" in props && (node.value !== value || node.tagName === "OPTION")) node.value = value;
}
