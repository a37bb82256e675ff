// Which picture of art.svg each species gets, and in which two colours.

/** @import { Face } from "../core/types.js" */
import { icon } from "../core/dom.js";

/** Each colour's symbol, which is also the picture of its tree, and its paint. @type {Record<string, string[]>} */
const COLOURS = {
  Beech: ["beech", "#58b377"],
  Birch: ["birch", "#bfe07d"],
  "Douglas Fir": ["douglas", "#b3bdc2"],
  "Horse Chestnut": ["chestnut", "#f5a24f"],
  Linden: ["linden", "#f3df62"],
  Oak: ["oak", "#c79c70"],
  "Silver Fir": ["fir", "#79bcf0"],
  Sycamore: ["sycamore", "#f0857a"],
  "European Larch": ["larch", "#bba5f0"],
  "Stone Pine": ["pine", "#f5a9d0"],
};

/** @type {Record<string, string>} */
const PICTURES = {
  Beech: "beech #2f7d4a #4c9e63",
  Birch: "birch #86b843 #aed56b",
  "Douglas Fir": "douglas #3c5c55 #587a70",
  "Horse Chestnut": "chestnut #56873a #fbe3c4",
  Linden: "linden #9fae35 #c9cf55",
  Oak: "oak #587334 #7a934a",
  "Silver Fir": "fir #27656b #a9d5df",
  Sycamore: "sycamore #c4512f #e27d45",
  "European Larch": "larch #c18f28 #dfb549",
  "Stone Pine": "pine #2c6247 #4c8863",
  Sapling: "sapling #7fb85a #a5d377",
  Blackthorn: "shrub #587f55 #3a3f7a",
  "Common Hazel": "shrub #78a244 #8a562b",
  Elderberry: "shrub #46803f #f6f0d8",
  Bullfinch: "bird #dd5b4a #3a3d45",
  Chaffinch: "bird #c9835f #587591",
  "Eurasian Jay": "bird #c39c82 #3580cf",
  "Common Raven": "bird #2c2e38 #4a4f66",
  "Eurasian Magpie": "bird #262a33 #3f8fb5",
  Nightingale: "bird #b49572 #835533",
  Capercaillie: "bird #2f4a47 #7a4a2b",
  "Great Spotted Woodpecker": "woodpecker #2a2a30 #d83a34",
  "Tawny Owl": "owl #8c5f3a #dfc29a",
  "Barn Owl": "owl #cf9c56 #fdf8ec",
  Goshawk: "raptor #5d6875 #d5d8d8",
  "Golden Eagle": "raptor #5d3f28 #c8963e",
  "Bearded Vulture": "raptor #3d3d45 #e5a060",
  "Camberwell Beauty": "butterfly #5f2b35 #f2dc8a",
  "Large Tortoiseshell": "butterfly #dd7a25 #3a2a22",
  "Peacock Butterfly": "butterfly #b8322e #7cb8ef",
  "Purple Emperor": "butterfly #5c46a8 #f3eefc",
  "Silver-Washed Fritillary": "butterfly #dd9f2c #fdf3d5",
  "Phoebus Apollo": "butterfly #b9bfc4 #cf3333",
  "Map Butterfly": "butterfly #45362e #f0a04a",
  "Barbastelle Bat": "bat #33313a #5b5763",
  "Bechstein's Bat": "bat #63493c #a07e62",
  "Brown Long-Eared Bat": "bat #86664a #55402f",
  "Greater Horseshoe Bat": "bat #57505f #948698",
  "Savi's Pipistrelle": "bat #2f2c2c #a98649",
  "Common Pipistrelle": "bat #463730 #96552f",
  "Violet Carpenter Bee": "bee #34304f #7460c9",
  "Bee Swarm": "bee #efb62c #33291f",
  "Stag Beetle": "beetle #63352a #a04f2c",
  Fireflies: "firefly #4a4034 #f0d630",
  "Wood Ant": "ant #3a2c27 #b5502d",
  Gnat: "gnat #57504a #e4eff4",
  "Crane Fly": "gnat #a57b41 #f5ecd4",
  "Great Green Bush-Cricket": "cricket #6cb044 #3d7f2f",
  "Red Deer": "deer #9a5732 #d9b48c",
  "Roe Deer": "deer #b97f4b #f5e9d5",
  "Fallow Deer": "deer #d09e5e #fbf3e2",
  Chamois: "goat #5f4635 #efe2c8",
  Steinbock: "goat #a08a6c #c9b89a",
  "European Bison": "bison #533828 #7d583a",
  "Wild Boar": "boar #5d524b #b8938a",
  "Female Wild Boar": "boar #876a54 #d9a9a0",
  Squeaker: "boar #c79457 #f0c4b5",
  "European Hare": "hare #ad8353 #f0e2c8",
  "Mountain Hare": "hare #b4bac0 #ffffff",
  "Red Fox": "fox #dc6f28 #fdf6ea",
  Wolf: "fox #747c85 #e4e5e2",
  "Brown Bear": "bear #7b5133 #c79f72",
  Lynx: "cat #cc9855 #fbf0d8",
  "European Wildcat": "cat #928875 #ece7c8",
  "Beech Marten": "marten #75543f #fbf6ea",
  "European Polecat": "marten #4d3a2e #e5cc9c",
  "Alpine Marmot": "marten #a78352 #dcc598",
  "European Badger": "badger #34343a #f8f5ee",
  Raccoon: "raccoon #85858a #f4f1ea",
  "Red Squirrel": "squirrel #bd5526 #dd8140",
  Hedgehog: "hedgehog #66503c #d9b98c",
  "European Fat Dormouse": "mouse #92949a #e5b8b0",
  "Water Vole": "mouse #74533a #c99c88",
  Mole: "mole #403c45 #efb0a8",
  "Common Toad": "frog #8f7946 #d9c895",
  "Tree Frog": "frog #58ad3c #e5f0b5",
  "Fire Salamander": "salamander #2b2622 #f5c622",
  "Alpine Newt": "salamander #3d5a80 #f08a2c",
  "Pond Turtle": "turtle #46522f #9ca255",
  "Fly Agaric": "mushroom #d2382e #fdf8ec",
  "Penny Bun": "mushroom #8c572f #8c572f",
  "Parasol Mushroom": "mushroom #cdb48c #7d5a3a",
  Chanterelle: "funnel #e39c1f #f6c548",
  "Black Trumpet": "funnel #3d3a40 #6d6872",
  "Tree Ferns": "fern #3f9048 #2c6a35",
  Moss: "moss #62933a #9cc45c",
  Edelweiss: "flower #fbfaf2 #dcc04a",
  Gentian: "flower #3257c9 #dfe8fb",
  Digitalis: "bells #bd529c #f8dcef",
  "Stinging Nettle": "nettle #3c8545 #245c2f",
  Blackberries: "berries #3a2545 #8d6aa0",
  Blueberry: "berries #3f5aa5 #a5b8e8",
  "Wild Strawberries": "strawberry #d93a3a #fbe7a0",
};

/**
 * A species without a picture of its own shows its first tag.
 * @param {Pick<Face, "species" | "tags">} face
 */
export function picture({ species, tags }) {
  const [name, fill, color] = (PICTURES[species] ?? `tag-${tags[0]} #555 #555`).split(" ");
  return icon(name, { class: { picture: true }, style: { fill, color } });
}

/** @param {string} colour */
export function colourSymbol(colour) {
  return icon(`colour-${COLOURS[colour][0]}`);
}

/** @param {string} colour */
export function paint(colour) {
  return { "--paint": COLOURS[colour][1] };
}
