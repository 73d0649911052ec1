// Streamlit takes a component's script as one text. This one hands over to a module of ours, which
// can import others and keeps its state from one run of the page to the next.
export default async function (component) {
  const module = await import(new URL(`.${component.data.script}`, document.baseURI));
  return module.default(component);
}
