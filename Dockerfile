FROM debian:12-slim AS build
WORKDIR /src
# The packages have a layer of their own, which a change of source keeps.
COPY tools/common.sh tools/packages.txt tools/
RUN bash -c 'source tools/common.sh && install_packages run'
COPY . .
ARG LANESIM_COMMIT
RUN tools/run --version \
    && install -D --strip bazel-bin/lanesim /out/lanesim \
    && tools/runtime-packages /out/lanesim >/out/packages.txt

FROM debian:12-slim
COPY --from=build /out/packages.txt /tmp/
RUN apt-get update \
    && xargs apt-get install --yes --no-install-recommends </tmp/packages.txt \
    && rm -r /var/lib/apt/lists/* /tmp/packages.txt
COPY --from=build /out/lanesim /usr/local/bin/
# A library that is missing fails the build, not the pod.
RUN lanesim --version
USER 65532:65532
EXPOSE 50051 9464
ENTRYPOINT ["lanesim"]
CMD ["serve", "--listen=0.0.0.0:50051", "--metrics-listen=0.0.0.0:9464"]
