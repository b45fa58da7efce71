# From the repository's root: docker build -f deploy/Dockerfile -t kagent-review .
ARG BASE=node:22-alpine

FROM ${BASE} AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts && rm -r src

FROM ${BASE}
# util-linux-misc has prlimit, which caps the memory of a build. tini reaps what git leaves behind.
RUN apk add --no-cache git helm kustomize tini util-linux-misc \
  && install -d -o node -g node /var/cache/kagent-review \
  && ln -s /app/dist/cli/main.js /usr/local/bin/kagent-review
COPY --from=build /app /app
RUN chmod +x /app/dist/cli/main.js
ENV NODE_ENV=production HOST=0.0.0.0 PORT=3000 CACHE_DIR=/var/cache/kagent-review
# The user `node`, by number so that Kubernetes can tell that it is not root.
USER 1000:1000
RUN git version && kustomize version && helm version && prlimit --version && kagent-review --version
EXPOSE 3000
ENTRYPOINT ["/sbin/tini", "--", "kagent-review"]
CMD ["serve"]
