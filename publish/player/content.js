// What the page was written with: the words, the puzzles, their steps, and the lessons.
const { chapters, stepBatches, batchSize, lessons, lessonPages, lastEasyLesson } = JSON.parse(byId("data").textContent);
const puzzles = chapters.flatMap((chapter) => chapter.puzzles);
/** @type {Record<string, string>} */
const words = {}; // `dress` fills it

const unpacked = new Map();

// The style, the words, the steps and the lessons are compressed, and unpacked when they are first needed.
function unpack(packed) {
  if (!unpacked.has(packed)) {
    const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
    unpacked.set(packed, new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"))).json());
  }
  return unpacked.get(packed);
}

async function stepsOf(puzzle) {
  const index = puzzles.indexOf(puzzle);
  return (await unpack(stepBatches[Math.floor(index / batchSize)]))[index % batchSize];
}
