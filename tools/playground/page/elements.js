// Making elements. Strings only ever become text nodes.
export const byId = id => document.getElementById(id);

export function h(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}

export function showTabs(holder, names, chosen, choose) {
  holder.replaceChildren(...names.map(name =>
    h("button", {role: "tab", ariaSelected: name === chosen, onclick: () => choose(name)}, name)));
}
