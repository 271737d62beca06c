# One image for every service: `docker build -f infra/docker/Dockerfile .`
FROM node:22.20.0-bookworm-slim AS build
WORKDIR /app
COPY .npmrc package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build
RUN npm ci --ignore-scripts --omit=dev

FROM node:22.20.0-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json /app/LICENSE ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/apps/cli/bin apps/cli/bin
COPY --from=build /app/infra/docker/generate-keys.js infra/docker/
RUN ln -s /app/apps/cli/bin/surehook.js /usr/local/bin/surehook
# A new volume takes its owner from the folder where it is mounted.
RUN install -d -o node -g node /secrets /copies/admin_key /copies/encryption_keys /copies/database_url /copies/database_password
ENV NODE_ENV=production SUREHOOK_HOST=0.0.0.0
USER 1000:1000
EXPOSE 8080
ENTRYPOINT ["surehook"]
CMD ["serve", "all"]
