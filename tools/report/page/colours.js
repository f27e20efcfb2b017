// Colours one line of source or of machine code.
const SOURCE_WORDS = {
  comment: /\/\/.*|\/\*.*?(?:\*\/|$)/,
  literal: /"(?:\\.|[^"\\])*"|\b\d[\w.]*/,
  keyword: /^\s*#\s*\w+|\b(?:if|else|for|while|do|switch|case|default|break|continue|return|const|constexpr|static|extern|volatile|struct|class|template|typename|using|sizeof|kernel|global|local|__(?:global|device|host|shared|constant|restrict)__)\b/,
  type: /\b(?:void|bool|auto|unsigned|size_t|half|(?:u?(?:char|short|int|long)|float|double)\d*(?:_t)?)\b/,
  builtin: /\b(?:threadIdx|blockIdx|blockDim|gridDim|warpSize|atomic\w+|get_\w+_(?:id|size)|barrier|__\w+)\b/,
};
const MACHINE_WORDS = {
  keyword: /(?<=^(?:@\S+\s+)?)[A-Za-z][\w.:]*/,
  builtin: /\$L\w+|\bL\d+\b/,
  literal: /\b\d[\w.]*(?![\w:]*\])/,
};

function colourer(kinds) {
  const pattern = new RegExp(Object.values(kinds).map(one => `(${one.source})`).join("|"), "g");
  return text => {
    const pieces = [];
    let end = 0;
    for (const found of text.matchAll(pattern)) {
      const kind = Object.keys(kinds)[found.slice(1).findIndex(Boolean)];
      pieces.push(text.slice(end, found.index), h("span", {class: kind}, found[0]));
      end = found.index + found[0].length;
    }
    return [...pieces, text.slice(end)];
  };
}
const colouredSource = colourer(SOURCE_WORDS);
const colouredMachineCode = colourer(MACHINE_WORDS);
