// Brings a part of the page in line with new markup without replacing what stays, so that focus,
// open folds and a finger that is already on a button all survive.

export function morph(element, html) {
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  morphChildren(element, fresh.content);
}

function morphChildren(old, fresh) {
  const wanted = [...fresh.childNodes];
  wanted.forEach((node, at) => {
    const present = old.childNodes[at];
    if (!present) old.append(node);
    else if (present.nodeName !== node.nodeName) present.replaceWith(node);
    else if (node.nodeType === Node.ELEMENT_NODE) morphElement(present, node);
    else if (present.nodeValue !== node.nodeValue) present.nodeValue = node.nodeValue;
  });
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
}

function morphElement(old, fresh) {
  const isBeingTyped = old.dataset.typing && old.id === fresh.id;
  const { value, checked } = fresh;
  for (const name of old.getAttributeNames()) {
    const stays = name === "open" || (name === "data-typing" && isBeingTyped);
    if (!stays && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
  // Attributes stop ruling a field once somebody has touched it.
  if (old.matches("input[type=radio], input[type=checkbox]")) old.checked = checked;
  else if (old.matches("input, select") && !isBeingTyped) old.value = value;
}
