// Makes an element's children the same as freshly served ones, and touches only those that differ:
// the browser then styles, lays out and paints nothing else.

// Nodes of one kind stand for the same thing, so that one is edited to become the other.
function kindOf(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const key = node.getAttribute("id") ?? node.getAttribute("data-key") ?? node.getAttribute("data-unit");
  return `${node.nodeName} ${key ?? node.getAttribute("class")?.split(" ", 1)}`;
}

function edit(node, served) {
  if (node.isEqualNode(served)) return;
  if (node.nodeType !== Node.ELEMENT_NODE) {
    node.data = served.data;
    return;
  }
  for (const name of node.getAttributeNames()) {
    if (!served.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const name of served.getAttributeNames()) {
    const value = served.getAttribute(name);
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  morph(node, served);
}

export function morph(parent, served) {
  const nodes = [...parent.childNodes], kinds = nodes.map(kindOf);
  const wanted = [...served.childNodes];
  let next = 0;
  for (const child of wanted) {
    const found = kinds.indexOf(kindOf(child), next);
    // White space is everywhere: it is no reason to pass over an element.
    if (found < 0 || (found > next && child.nodeType !== Node.ELEMENT_NODE)) {
      parent.insertBefore(child, nodes[next] ?? null);
      continue;
    }
    while (next < found) nodes[next++].remove();
    edit(nodes[next++], child);
  }
  while (next < nodes.length) nodes[next++].remove();
}
