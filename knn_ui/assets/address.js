// Writes settings into the address, without adding to the history.
export default function ({ data }) {
  const address = new URL(location.href);
  for (const [key, words] of Object.entries(data.words)) {
    address.searchParams.delete(key);
    for (const word of words) address.searchParams.append(key, word);
  }
  history.replaceState(history.state, "", address);
}
