export { BirdsTab as birds } from "./BirdsTab.tsx";
export { IcebloxTab as iceblox } from "./IcebloxTab.tsx";
