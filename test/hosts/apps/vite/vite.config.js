export default {
  server: { proxy: { "/api": process.env.AGENT_URL } },
  build: { reportCompressedSize: false },
};
